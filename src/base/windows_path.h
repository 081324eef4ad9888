// Paths of Windows, as someone may type them under WSL, where drive D: is the folder /mnt/d.
#pragma once

#include "base/error.h"

// Fails, with a remedy that gives its path under WSL, if the text is a path of Windows such as
// D:\Thi\Tasks and nothing has that name. So it does for D:ThiTasks, which is what a shell leaves
// of that path when it has no quotes.
bool windows_path_refuse(Phrase path, Error *error);
