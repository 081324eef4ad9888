#pragma once

// The most processes that a solution of a communication task may be run as.
enum { PROCESS_LIMIT = 16 };
