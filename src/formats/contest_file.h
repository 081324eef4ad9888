// contest.yaml: the list of a contest's problems, and what the contest changes in each.
#pragma once

#include "formats/common/tree.h"
#include "problem/contest.h"

#define CONTEST_FILE "contest.yaml"

typedef enum {
    YAML_OF_PROBLEM, // also one that cannot be parsed, unless it is called contest.yaml
    YAML_OF_CONTEST,
    YAML_OF_OTHER, // such as the settings of some other tool
} YamlKind;

// Whether the name ends as that of a YAML file does.
bool contest_is_yaml_name(const char *name);
// What a YAML file describes, going by its keys.
YamlKind contest_yaml_kind(const char *path);
// Reads the file, whose paths start from the tree's folder. Fails through `tree->error`.
bool contest_file_read(const Tree *tree, const char *path, Contest *contest);
