// A plain folder: inputs with their answers, such as 1.in and 1.ans, and no settings.
#pragma once

#include "formats/common/format.h"

extern const Format plain_format;
