#include "import/NoteList.h"

#include "import/Placeholders.h"

namespace basquin::importing {

void NoteList::add(const std::string& lead, std::string_view item)
{
    constexpr size_t longestItem = 100;
    m_items[lead].insert(printable(elided(withoutPlaceholders(std::string(item)), longestItem)));
}

void NoteList::appendTo(std::vector<std::string>& notes) const
{
    constexpr std::ptrdiff_t mostNamed = 5;
    for (const auto& [lead, items] : m_items) {
        const auto named = std::min(std::ssize(items), mostNamed);
        const auto more = std::ssize(items) - named;
        notes.push_back(lead + ": " + joined({items.begin(), std::next(items.begin(), named)}, ", ")
                        + (more > 0 ? " and " + withThousands(more) + " more." : "."));
    }
}

} // namespace basquin::importing
