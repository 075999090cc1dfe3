#include "project/ProjectHistory.h"

#include "common/Files.h"
#include "common/Text.h"
#include "store/Baseline.h"
#include "store/CampaignList.h"
#include "store/StoredCampaign.h"

#include <filesystem>

namespace basquin {
namespace {

namespace fs = std::filesystem;

std::optional<Problem> mergeBaseline(const std::string& from, const std::string& to)
{
    const auto carried = readBaseline(from);
    auto merged = carried ? readBaseline(to) : carried.problem();
    if (!merged)
        return merged.problem();
    for (const auto& [id, review] : *carried) {
        const std::string earlier = std::exchange((*merged)[id], review).note;
        if (!contains(review.note, earlier))
            merged->at(id).note += (review.note.empty() ? "" : "; ") + earlier;
    }
    return writeBaseline(to, *merged);
}

bool isStillRunning(const CampaignBrief& brief)
{
    if (!brief.summary || brief.summary->exitCode)
        return false;
    const auto campaign = readCampaign(brief.folder);
    return campaign && campaign->summary.state != CampaignState::Interrupted;
}

bool isSameCampaign(const fs::path& one, const fs::path& other)
{
    constexpr size_t maxBytes = 256 << 20;
    const auto first = readTextFile(one / "summary.json", maxBytes);
    const auto second = readTextFile(other / "summary.json", maxBytes);
    return first && second && *first == *second;
}

// Throws what the file system reports.
fs::path carryFolder(const fs::path& folder, const fs::path& parent, Originals originals)
{
    fs::create_directories(parent);
    fs::path place = parent / folder.filename();
    for (int number = 2; fs::exists(place); ++number) {
        if (originals == Originals::Keep && isSameCampaign(folder, place))
            return place;
        place = parent / (folder.filename().string() + "-" + std::to_string(number));
    }
    std::error_code error;
    if (originals == Originals::Remove) {
        fs::rename(folder, place, error);
        if (!error)
            return place;
    }
    // Half a copy must not be taken for a campaign, and lists leave out what is hidden.
    const fs::path partial = parent / ("." + randomWord(8));
    try {
        fs::copy(folder, partial, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
        fs::rename(partial, place);
    } catch (const fs::filesystem_error&) {
        fs::remove_all(partial, error);
        throw;
    }
    if (originals == Originals::Remove)
        fs::remove_all(folder, error);
    return place;
}

} // namespace

std::optional<Problem> carryBaseline(const std::string& from, const std::string& to, Originals originals)
{
    std::error_code error;
    if (!fs::exists(from, error) || fs::equivalent(from, to, error))
        return std::nullopt;
    std::optional<Problem> problem;
    if (fs::exists(to, error))
        problem = mergeBaseline(from, to);
    else if (!fs::copy_file(from, to, error))
        problem = {ExitCode::BadInput, "cannot write " + to + ": " + error.message()};
    if (problem)
        return Problem{problem->code, "the states and notes are still in " + from + ": " + problem->message};
    if (originals == Originals::Remove)
        fs::remove(from, error);
    return std::nullopt;
}

CarriedCampaigns carryCampaigns(const std::string& from, const std::string& to, Originals originals)
{
    CarriedCampaigns carried;
    if (std::error_code ignored; fs::equivalent(from, to, ignored))
        return carried;
    for (const CampaignBrief& brief : listCampaigns(from)) {
        const auto leave = [&](const std::string& why) {
            carried.problem = {ExitCode::BadInput, "the campaign " + brief.folder + " stays where it is: " + why};
        };
        try {
            if (isStillRunning(brief))
                leave("it is running");
            else
                carried.folders[brief.folder] = carryFolder(brief.folder, to, originals);
        } catch (const fs::filesystem_error& error) {
            leave("cannot write to " + to + ": " + error.code().message());
        }
    }
    return carried;
}

} // namespace basquin
