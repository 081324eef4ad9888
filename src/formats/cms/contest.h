// CMS's contest.yaml, which lists the folders of its tasks under `tasks` or `problemi`.
#pragma once

#include "base/yaml.h"
#include "formats/common/tree.h"

typedef struct {
    const char *name;  // or null
    const Node *tasks; // the names of their folders, in order; null if the file is not CMS's
} CmsContest;

// Reads the file if it is CMS's, and warns in `notes` of the keys that are not used. The tasks must
// lie in the tree's folder. Fails through `tree->error`.
bool cms_read_contest(const Tree *tree, const char *path, CmsContest *contest, Notes *notes);
