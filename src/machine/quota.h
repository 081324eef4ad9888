// A container's CPU quota, which hwloc does not read.
#pragma once

// The tightest quota on this process's cgroup or those above it, in CPUs; 0 if there is none.
// The arguments are /proc/self/cgroup and /sys/fs/cgroup. Both cgroup versions are understood.
double quota_read(const char *membership_path, const char *cgroup_root);
