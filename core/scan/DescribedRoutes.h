#pragma once

#include "scan/MadeUpValues.h"

namespace basquin::scanning {

// The routes that the running application says it has, without those of its management.
class DescribedRoutes {
public:
    DescribedRoutes(Visitor& visitor, MadeUpValues& values);

    // The targets of the reads that need no value, for the walk to start from.
    std::vector<std::string> plainReads() const;
    // Its calls beyond those that pages have given, chained, and tried if it may write. The ids go on from theirs.
    std::vector<Call> callsBeside(const std::vector<Call>& ofPages, bool mayWrite);

    int64_t count() const { return m_count; }
    const std::vector<std::string>& notes() const { return m_notes; }

private:
    bool tryWrite(Call& call);

    Visitor& m_visitor;
    MadeUpValues& m_values;
    std::vector<Call> m_calls;
    int64_t m_count = 0;
    std::vector<std::string> m_notes;
};

} // namespace basquin::scanning
