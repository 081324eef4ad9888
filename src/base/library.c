#include "base/library.h"

#include <dlfcn.h>
#include <stdlib.h>

bool library_load(const char *soname, Error *error) {
    if (dlopen(soname, RTLD_LAZY | RTLD_NODELETE)) {
        return true;
    }
    error_set(error, FAULT_JUDGE, "cannot load %s", dlerror());
    return error_remedy(error, "install the package that provides %s", soname);
}

void *library_function(const char *soname, const char *name) {
    void *library = dlopen(soname, RTLD_LAZY | RTLD_NOLOAD);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        abort(); // the soname promises every function of the header that this was built with
    }
    dlclose(library);
    return function;
}
