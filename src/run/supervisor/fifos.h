// The FIFOs that a program of a communication task opens by name.
//
// Each is a nameless pipe, called /proc/self/fd/N after a descriptor that the program inherits and
// that can neither read nor write. Unlike a FIFO on disk, such a pipe opens at once in either
// direction, so the order in which two programs open theirs cannot deadlock them.
//
// A reader must not see the end of the data before the writer has even come. So the supervisor
// holds a writing end in its program's place, until the program opens the FIFO for reading, or has
// opened and closed it, or ends.
#pragma once

#include "run/supervisor/file_names.h"

// Before the program starts: makes the descriptors to inherit, and puts their names among its
// arguments.
bool fifos_name(const Supervisor *supervisor, SupervisedRun *run);
// Takes note of a paused call, if it opens a FIFO.
void fifos_see_call(SupervisedRun *run, const FileCall *call);
// For a sample that finds the program asleep: closes the held end of each FIFO that it is done
// with.
void fifos_sample(const Supervisor *supervisor, SupervisedRun *run);
// Closes the supervisor's descriptors of all of them.
void fifos_close(SupervisedRun *run);
