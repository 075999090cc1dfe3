#pragma once

#include "common/Result.h"

#include <map>
#include <optional>

// A project's baseline and campaigns, for when the project is saved under another name. Nothing that is at the new
// place already is lost, and an original goes only once it has arrived.
namespace basquin {

enum class Originals { Keep, Remove };

// Where both have a review of one finding, it takes the state that is carried and both notes.
[[nodiscard]] std::optional<Problem> carryBaseline(const std::string& from, const std::string& to, Originals originals);

struct CarriedCampaigns {
    std::map<std::string, std::string> folders; // where each is now, by where it was
    std::optional<Problem> problem; // why one stayed behind
};
CarriedCampaigns carryCampaigns(const std::string& from, const std::string& to, Originals originals);

} // namespace basquin
