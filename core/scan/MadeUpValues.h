#pragma once

#include "common/Random.h"
#include "scan/Visitor.h"

namespace basquin::scanning {

// Values for a scan's writes that the application is likely to accept, and that name no host.
class MadeUpValues {
public:
    // If one set of values is refused, the next has future dates, then digits, then two letters.
    static constexpr int variants = 4;

    explicit MadeUpValues(uint64_t seed);

    // Remembers the constraints of described fields, for the forms that have fields of those names.
    void learn(const Call& described);
    // Gives each free field its `valid` alternatives and a value of theirs. False if the variant changes nothing.
    bool fill(Call& call, int variant);
    // Whether the text holds a value that no one else would have typed.
    bool showsOurs(std::string_view text) const;

private:
    std::vector<std::string> alternativesFor(const Field& field, int variant) const;

    Random m_random;
    std::string m_mark;
    int m_count = 0;
    std::map<std::string, std::string> m_structures; // by the field's name
    std::set<std::string> m_typed;
};

} // namespace basquin::scanning
