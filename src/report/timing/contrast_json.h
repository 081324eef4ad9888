// The `comparison` of `bench --compare --json`.
#pragma once

#include "report/json.h"
#include "timing/contrast.h"

json_t *contrast_value(const Contrast *contrast);
