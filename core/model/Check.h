#pragma once

#include "model/Kind.h"

#include <map>

namespace basquin {

// Whether a campaign looked for one kind of fault well enough to say that it is not there.
struct Check {
    enum class State { Incomplete, Checked, Off };

    State state = State::Incomplete;
    std::string reason = "its detector never concluded"; // a phrase
    std::string remedy; // a sentence

    static Check checked(std::string how = {}) { return {State::Checked, std::move(how), {}}; }
    static Check off(std::string why, std::string remedy = {})
    {
        return {State::Off, std::move(why), std::move(remedy)};
    }
    static Check incomplete(std::string why, std::string remedy = {})
    {
        return {State::Incomplete, std::move(why), std::move(remedy)};
    }
};

// A kind that is missing is incomplete.
using Checks = std::map<Kind, Check>;

inline Check checkOf(const Checks& checks, Kind kind)
{
    const auto found = checks.find(kind);
    return found == checks.end() ? Check() : found->second;
}

} // namespace basquin
