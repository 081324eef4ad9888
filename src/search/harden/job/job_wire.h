// Jobs on other machines, which get the setup as the preface of each batch.
#pragma once

#include "search/harden/job/job.h"

void harden_job_write(const HardenJob *job, Buffer *out);
RemoteJobHandler remote_job_harden;
// False if the bytes make no sense.
bool harvest_read(Wire *reply, const HardenSetup *setup, const HardenJob *job, Harvest *harvest);
