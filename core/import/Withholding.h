#pragma once

#include "import/Recording.h"

namespace basquin::importing {

// For calls that Basquin made up, from a crawl or a description. Marks those that may delete or overwrite something as
// withheld. One that does so only through a choice or an optional field becomes a harmless call and withheld ones.
void withholdDestructiveCalls(std::vector<Call>& calls);

} // namespace basquin::importing
