#pragma once

#include "common/Result.h"
#include "grammar/Structure.h"
#include "model/Step.h"

#include <map>

namespace basquin {

enum class Generator { Integer, String, Long };

using ValueList = std::shared_ptr<const std::vector<std::string>>;
// <empty> and <nonce> are templates.
using Alternative = std::variant<Template, ValueList, Structure, Generator>;

struct Rule {
    int line = 0;
    std::vector<Alternative> alternatives;
};

// A route on its own, or a sequence.
struct Entry {
    std::string name; // the sequence's, or the route's
    Steps steps;
};

// A grammar's text and its value files, by the names that it gives them.
struct GrammarSources {
    std::string text;
    std::map<std::string, std::string> valueFiles;
};

struct Grammar {
    std::map<std::string, Rule, std::less<>> rules;
    std::vector<Entry> entries;
    std::shared_ptr<const Login> login;
    GrammarSources sources;

    // The login's, and then those of each entry.
    Steps allSteps() const
    {
        Steps steps = login ? login->steps : Steps();
        for (const Entry& entry : entries)
            steps.insert(steps.end(), entry.steps.begin(), entry.steps.end());
        return steps;
    }
};

} // namespace basquin
