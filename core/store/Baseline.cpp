#include "store/Baseline.h"

#include "common/Files.h"
#include "store/JsonFile.h"

#include <filesystem>

namespace basquin {
namespace {

constexpr int baselineFormatVersion = 1;

const std::vector<std::string>& stateNames()
{
    static const std::vector<std::string> names{"new", "confirmed", "accepted-risk", "fixed"};
    return names;
}

void readReview(JsonObject& entry, Review& review)
{
    review.state = static_cast<Review::State>(entry.choice("state", stateNames()).value_or(0));
    entry.text("note", review.note);
    entry.text("kind", review.kind);
    entry.text("route", review.route);
    entry.text("fault", review.fault);
}

} // namespace

std::string_view nameOf(Review::State state)
{
    return stateNames().at(static_cast<size_t>(state));
}

Result<Baseline> readBaseline(const std::string& path)
{
    Baseline baseline;
    if (std::error_code error; !std::filesystem::exists(path, error) && !error)
        return baseline;
    const auto text = readTextFile(path, 64 << 20);
    if (!text)
        return text.problem();
    const auto problem = JsonObject::read(*text, path, "baseline", baselineFormatVersion, [&](JsonObject& file) {
        file.object("findings", [&](JsonObject& findings) {
            for (const std::string& id : findings.keys())
                findings.object(id, [&](JsonObject& entry) { readReview(entry, baseline[id]); });
        });
    });
    return problem ? Result<Baseline>(*problem) : baseline;
}

std::optional<Problem> writeBaseline(const std::string& path, const Baseline& baseline)
{
    Json findings = Json::object();
    for (const auto& [id, review] : baseline) {
        findings[id] = {{"state", nameOf(review.state)}, {"kind", review.kind}, {"route", review.route}};
        if (!review.fault.empty())
            findings[id]["fault"] = review.fault;
        if (!review.note.empty())
            findings[id]["note"] = review.note;
    }
    return writeFile(path, jsonText({{"formatVersion", baselineFormatVersion}, {"findings", findings}}, 2) + "\n");
}

KnownFaults knownFaultsOf(const Baseline& baseline)
{
    KnownFaults known;
    for (const auto& [id, review] : baseline) {
        if (review.state == Review::State::New || review.state == Review::State::Fixed) {
            known.reopened.insert(id);
            continue;
        }
        known.ids.insert(id);
        review.fault.empty() ? known.routes.insert(review.route) : known.ids.insert(review.fault);
    }
    return known;
}

std::map<std::string, Review> reviewsOf(const std::vector<Fault>& faults, const Baseline& baseline)
{
    std::map<std::string, Review> reviews;
    for (const Fault& fault : faults) {
        for (const Finding* finding : fault.findings) {
            if (const auto entry = baseline.find(finding->id); entry != baseline.end())
                reviews.try_emplace(fault.id, entry->second);
        }
    }
    for (const auto& [id, review] : baseline)
        reviews.try_emplace(review.fault, review);
    return reviews;
}

void addReview(Finding& finding, const Review& review)
{
    finding.setFact(stateFact, std::string(nameOf(review.state)));
    if (!review.note.empty())
        finding.setFact(noteFact, review.note);
}

void addReviews(std::vector<Finding>& findings, const Baseline& baseline)
{
    const auto reviews = reviewsOf(faultsOf(findings), baseline);
    for (Finding& finding : findings) {
        if (const auto review = reviews.find(faultIdOf(finding)); review != reviews.end())
            addReview(finding, review->second);
    }
}

Baseline entriesFor(const Fault& fault, Review review, const Baseline& baseline)
{
    review.kind = nameOf(fault.lead().kind);
    review.fault = fault.id;
    Baseline entries;
    for (const auto& [id, old] : baseline) {
        if (old.fault == fault.id)
            (entries[id] = review).route = old.route;
    }
    for (const Finding* finding : fault.findings)
        (entries[finding->id] = review).route = finding->route;
    return entries;
}

} // namespace basquin
