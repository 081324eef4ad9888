// A test's bytes where its package supplies them: in files, or by a generator that writes both the
// input and the answer. These fail through `worker->error`.
#pragma once

#include "judge/stages/judging.h"

// Reads a test's input file or answer file into the buffer, and fills in `blob`.
bool test_files_read(Worker *worker, TestRef ref, const char *path, BlobBuffer *buffer, Blob *blob);
// Fills in the input and the answer of a test whose entry has `generator_answers`, from the cache
// or by running its generator. `key` covers the generator.
bool test_files_generate(Worker *worker, TestRef ref, Digest key);
