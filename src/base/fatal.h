// The way out when the program cannot go on and cannot return an error, as when memory runs out.
#pragma once

// Has the last word on standard output. It must not allocate. `cause` and `remedy` hold no
// character that JSON would have to escape.
typedef void FatalHook(void *context, const char *cause, const char *remedy);

// Sets the hook, or with null removes it.
void fatal_set_hook(FatalHook *hook, void *context);
// Calls the hook, prints the error and exits with FAULT_JUDGE. Any thread may call it; if several
// do, only the first is heard.
_Noreturn void fatal_exit(const char *cause, const char *remedy);
