#pragma once

#include "project/Setting.h"

namespace basquin {

// In the order in which the help lists them, and in which a command line's flags take effect.
const std::vector<Setting>& allSettings();
// By its key, or else the first with that flag. Null if there is none.
const Setting* findSetting(std::string_view keyOrFlag);

} // namespace basquin
