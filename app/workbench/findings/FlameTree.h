#pragma once

#include "model/Measurement.h"

#include <QString>

namespace basquin::ui {

// A method on one path of calls. Its span lies within its parent's.
struct Flame {
    QString method;
    bool isOwn = false; // the application's
    int parent = -1;
    int depth = 0;
    int64_t start = 0;
    int64_t weight = 0;
    std::string frame; // with its line, from its heaviest stack

    bool operator==(const Flame&) const = default;
};

// Merges stacks from their outermost frame in, without line numbers. The root, which stands for them all, comes first,
// and each flame before its children.
std::vector<Flame> flamesOf(const std::vector<WeightedStack>& profile);
// The weight of the stacks that have such a method in them, each counted once.
int64_t weightMatching(const std::vector<Flame>& flames, const QString& text);
bool matches(const Flame& flame, const QString& text);

} // namespace basquin::ui
