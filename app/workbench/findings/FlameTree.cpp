#include "findings/FlameTree.h"

#include "results/Cells.h"

namespace basquin::ui {

std::vector<Flame> flamesOf(const std::vector<WeightedStack>& profile)
{
    std::map<std::vector<std::string_view>, int64_t> paths; // sorted, so that those with a common start are neighbours
    std::map<std::string_view, std::pair<int64_t, std::string_view>> heaviestFrames; // by method
    for (const auto& [weight, stack] : profile) {
        std::vector<std::string_view> path;
        for (auto frame = stack.rbegin(); frame != stack.rend(); ++frame) {
            path.push_back(std::string_view(*frame).substr(0, frame->find('(')));
            auto& heaviest = heaviestFrames[path.back()];
            heaviest = std::max(heaviest, {weight, *frame});
        }
        if (weight > 0)
            paths[path] += weight;
    }

    std::vector<Flame> flames{{QObject::tr("all")}};
    std::vector<int> open{0}; // the flames of the previous path
    std::vector<std::string_view> previous;
    for (const auto& [path, weight] : paths) {
        const auto shared = std::ranges::mismatch(path, previous).in1;
        open.resize(static_cast<size_t>(shared - path.begin()) + 1);
        for (auto frame = shared; frame != path.end(); ++frame) {
            const bool isOwn = frame->starts_with(ownFrameMark);
            flames.push_back({oneLine(frame->substr(isOwn ? ownFrameMark.size() : 0)), isOwn, open.back(),
                              static_cast<int>(open.size()), flames.front().weight, 0,
                              std::string(heaviestFrames[*frame].second)});
            open.push_back(static_cast<int>(flames.size()) - 1);
        }
        for (const int flame : open)
            flames[static_cast<size_t>(flame)].weight += weight;
        previous = path;
    }
    return flames;
}

bool matches(const Flame& flame, const QString& text)
{
    return flame.parent >= 0 && flame.method.contains(text, Qt::CaseInsensitive);
}

int64_t weightMatching(const std::vector<Flame>& flames, const QString& text)
{
    int64_t weight = 0;
    int64_t countedUpTo = 0;
    for (const Flame& flame : flames) {
        if (flame.start >= countedUpTo && matches(flame, text)) {
            weight += flame.weight;
            countedUpTo = flame.start + flame.weight;
        }
    }
    return weight;
}

} // namespace basquin::ui
