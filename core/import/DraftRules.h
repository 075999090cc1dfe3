#pragma once

#include "import/Recording.h"

namespace basquin::importing {

// The draft's rules. Fields of one name share a rule when their values are alike.
class DraftRules {
public:
    // `context` prefixes the name if another rule has it. No rule in `unlike` is reused. The most important value
    // comes first.
    size_t ruleFor(const Field& field, const std::vector<std::string>& values, bool inWrite, std::string_view context,
                   const std::set<size_t>& unlike);
    // No rule of the draft gets a name that these lines of a grammar define.
    void reserveNamesOf(std::string_view lines);
    // A placeholder for the rule's name. An exact use only draws values that are known to work.
    std::string use(size_t rule, bool exact);
    // The name of a rule that gives just this text.
    std::string ruleForText(std::string_view text);

    // Call these after the last use(). They give the rules' lines, and the text with names for its placeholders.
    std::string definitions() const;
    std::string withNames(std::string_view text) const;

private:
    struct Entry {
        std::string name;
        std::string wideName;
        std::vector<std::string> values;
        std::vector<std::string> declared;
        bool choices = false;
        bool freeText = false;
        bool segment = false;
        bool usedExactly = false;
        bool usedWidely = false;
        std::vector<std::string> valid; // if it has any, they stand for the values

        std::vector<std::string> known() const;
        std::vector<std::string> wider() const;
        bool isSplit() const { return usedExactly && usedWidely && !wider().empty(); }
    };

    std::vector<Entry> m_entries;
    std::multimap<std::string, size_t> m_byField;
    std::map<std::string, std::string, std::less<>> m_texts; // the names, by the text
    std::set<std::string> m_names{"stamp"};
};

} // namespace basquin::importing
