#include "model/Frames.h"

#include "common/Text.h"

#include <algorithm>

namespace basquin {
namespace {

bool isPlatformFrame(std::string_view frame)
{
    return std::ranges::any_of(std::to_array({"java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.",
                                              "org.apache.catalina.", "org.apache.coyote.", "org.apache.el.",
                                              "org.apache.jasper.", "org.apache.juli.", "org.apache.tomcat."}),
                               [&](const char* start) { return frame.starts_with(start); });
}

std::string_view unmarked(std::string_view frame)
{
    return frame.substr(frame.starts_with(ownFrameMark) ? ownFrameMark.size() : 0);
}

// A few makers have many libraries, which the next part of the name tells apart.
std::string libraryOf(std::string_view frame)
{
    const auto parts = split(methodOf(frame), '.');
    const bool manyLibraries = parts.size() > 1
        && contains(" apache eclipse springframework google github fasterxml ", " " + std::string(parts[1]) + " ");
    const auto count = std::clamp<ptrdiff_t>(std::ssize(parts) - 2, 1, manyLibraries ? 3 : 2);
    return joined({parts.begin(), parts.begin() + count}, ".");
}

} // namespace

const std::string* frameAtWork(const Stack& stack)
{
    const std::ranges::subrange inner(stack.begin(), std::ranges::find_if(stack, [](const std::string& frame) {
                                          return frame.starts_with("org.apache.catalina.core.ApplicationFilterChain.");
                                      }));
    // A generated proxy has no line to fix.
    auto found = std::ranges::find_if(
        inner, [](const std::string& frame) { return frame.starts_with(ownFrameMark) && !contains(frame, "$$"); });
    // A class loader only does what it is asked to.
    const auto asker = std::find_if(std::make_reverse_iterator(inner.end()), stack.rend(), [](const auto& frame) {
                           return contains(frame, "ClassLoader.") && isPlatformFrame(frame);
                       }).base();
    found = found != inner.end() ? found : std::find_if(asker, inner.end(), [](const std::string& frame) {
        return !isPlatformFrame(frame) && !contains(frame, "ClassLoader.");
    });
    found = found != inner.end()
        ? found
        : std::ranges::find_if(inner, [](const auto& frame) { return frame.starts_with("org."); });
    return found != inner.end() ? &*found : stack.empty() ? nullptr : &stack.front();
}

std::string culpritFrame(const Stack& stack)
{
    const std::string* frame = frameAtWork(stack);
    return frame ? std::string(unmarked(*frame)) : "";
}

std::string stackText(const Stack& stack)
{
    constexpr size_t innermost = 12;
    Stack shown;
    std::ranges::copy_if(stack, std::back_inserter(shown), [&](const std::string& frame) {
        return shown.size() < innermost || (frame.starts_with(ownFrameMark) && shown.size() < 2 * innermost);
    });
    return joined(shown, "\n");
}

std::string_view methodOf(std::string_view frame)
{
    return splitOnce(unmarked(frame), '(').first;
}

std::string_view lastParts(std::string_view name, int count)
{
    size_t start = name.size();
    while (count-- > 0 && start != std::string_view::npos && start > 0)
        start = name.rfind('.', start - 1);
    return name.empty() ? name : name.substr(start + 1);
}

std::vector<ProfileSite> sitesOf(const std::vector<WeightedStack>& profile)
{
    struct Line {
        int64_t weight = 0;
        const WeightedStack* heaviest = nullptr;
    };
    std::map<std::string, std::map<std::string_view, Line>> linesBySite;
    double total = 0;
    for (const WeightedStack& sample : profile) {
        const std::string* frame = frameAtWork(sample.stack);
        if (!frame)
            continue;
        Line& line = linesBySite[frame->starts_with(ownFrameMark) ? *frame : libraryOf(*frame)][*frame];
        line.weight += sample.weight;
        line.heaviest = line.heaviest && line.heaviest->weight >= sample.weight ? line.heaviest : &sample;
        total += static_cast<double>(sample.weight);
    }
    std::vector<ProfileSite> sites;
    for (const auto& [name, lines] : linesBySite) {
        const auto top = std::ranges::max_element(lines, {}, [](const auto& each) { return each.second.weight; });
        ProfileSite& site = sites.emplace_back(ProfileSite{std::string(unmarked(top->first)),
                                                           name.starts_with(ownFrameMark) ? "" : name, 0,
                                                           &top->second.heaviest->stack});
        for (const auto& [frame, line] : lines)
            site.share += static_cast<double>(line.weight) / std::max(total, 1.0);
    }
    std::ranges::stable_sort(sites, std::greater(), &ProfileSite::share);
    return sites;
}

} // namespace basquin
