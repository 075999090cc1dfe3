#pragma once

#include "common/Text.h"

#include <map>
#include <set>

namespace basquin::importing {

// Gathers a reader's notes, so that something that happens a thousand times takes one sentence.
class NoteList {
public:
    // Gives "LEAD: item, item and 3 more." An item must hold no secret.
    void add(const std::string& lead, std::string_view item);
    void appendTo(std::vector<std::string>& notes) const;

private:
    std::map<std::string, std::set<std::string>> m_items; // by the lead
};

} // namespace basquin::importing
