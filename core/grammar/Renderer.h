#pragma once

#include "common/Text.h"
#include "grammar/Drawing.h"

namespace basquin {

struct Request {
    std::string method;
    std::string target;
    Pairs headers;
    std::string body;
};

// What a capture bound: one value, or fields such as a form's.
using Captured = std::variant<std::string, Pairs>;
using Captures = std::map<std::string, Captured, std::less<>>;
using Environment = std::map<std::string, std::string, std::less<>>;

// What is only known at the moment of firing. Whatever is absent is shown by its placeholder.
struct LiveValues {
    const Captures* captures = nullptr;
    const Environment* environment = nullptr;
    std::string_view nonce;
};

// A new word for every firing, in this process and in any other.
class NonceSource {
public:
    NonceSource();
    std::string next();

private:
    std::string m_salt;
    uint64_t m_count = 0;
};

// Empty when the step uses a capture that is not bound.
std::optional<Request> render(const Step& step, const Recipe& recipe, const LiveValues& live);

// "METHOD target [body]" on one line. Secrets stay placeholders, as does the nonce unless one is given.
std::string describe(const Step& step, const Recipe& recipe, std::string_view nonce = {});
std::vector<std::string> describe(const Recipe& recipe);
// The same, with each request's headers and files on further lines, as a grammar has them.
std::vector<std::string> describeWithHeaders(const Recipe& recipe);

// The variables that must be set to fire it.
std::set<std::string> environmentNames(const Grammar& grammar);
std::set<std::string> environmentNames(const Recipe& recipe);
// What is given overrides the process's environment.
Result<Environment> readEnvironment(const std::set<std::string>& names, const Environment& given = {});

} // namespace basquin
