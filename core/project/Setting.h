#pragma once

#include "project/CampaignSettings.h"
#include "project/ValueType.h"

#include <functional>

namespace basquin {

// One row of the table of settings. The command line, the project file, a campaign's stored set-up, the window's form
// and the equivalent command are all derived from the rows.
struct Setting {
    // The commands that take it. Replay stands for all that only name a target.
    enum Use : unsigned { Explore = 1, Load = 2, InProcess = 4, Replay = 8, Serve = 16, Scan = 32 };
    // Its heading in the help, and its group in the form.
    enum class Section { Input, Server, Launch, Budgets, Kinds, Campaign, Search, Traffic, Fleet, Jacoco };

    // Where it lives in CampaignSettings.
    struct Member {
        std::function<Json(const CampaignSettings&)> get;
        std::function<void(CampaignSettings&, const Json&)> set;
    };
    struct Details {
        std::string unset; // what applies when it is not given, if its member's own default does not say so
        std::string needs; // a flag without which it means nothing
        std::map<Use, std::string> helpIn;
        std::string restKey; // the project file has a list's first item under `key`, and the others under this
        // What is wrong with an item, beyond its type; empty if nothing is.
        std::string (*check)(const std::string&) = nullptr;
        // For what may hold a secret: an item as it may be shown. A campaign stores it with placeholders.
        std::string (*masked)(const std::string&) = nullptr;
    };

    std::string flag; // a switch's turns it from its default; empty when other rows' flags set it
    // In the project file, as "group.name"; empty when a project does not hold it, and then the form does not either.
    // Keys in the groups explore and load are for that mode alone.
    std::string key;
    Member member;
    ValueType type;
    unsigned uses = 0;
    std::string label; // in the form
    std::string help;
    Details details;
    Section section = Section::Input;

    Json defaultValue() const { return member.get({}); }
    bool isKeptFor(CampaignMode mode) const;
    // With its default, which is what `initial` holds.
    std::string helpFor(Use use, const CampaignSettings& initial) const;
    // The whole value that has these items.
    Result<Json> parse(const std::vector<std::string>& texts) const;
    // What follows the flag, once. A list grows, and any other value is replaced.
    [[nodiscard]] std::optional<Problem> take(CampaignSettings& settings, const std::string& word) const;
};

Setting::Use useOf(CampaignMode mode);
std::string headingOf(Setting::Section section);

} // namespace basquin
