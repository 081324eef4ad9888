#include "formats/cms/headers.h"

#include <string.h>

bool cms_is_header(const Language *language, const char *name) {
    const char *ending = language->c_family ? ".h" : "lib.pas";
    size_t length = strlen(name);
    return (language->c_family || words_have_extension(language->extensions, name)) &&
           length >= strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0;
}
