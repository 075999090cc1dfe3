#pragma once

#include "model/Finding.h"
#include "store/Baseline.h"

#include <QList>
#include <QString>

namespace basquin::ui {

QString stateText(Review::State state);
inline constexpr std::array allStates{Review::State::New, Review::State::Confirmed, Review::State::AcceptedRisk,
                                      Review::State::Fixed};

// Which findings to show. All of its parts must agree.
struct FindingFilter {
    struct Rule {
        enum class Field { Kind, Route };

        Field field = Field::Kind;
        std::string value;
        bool excludes = false; // else it is the only one shown

        bool operator==(const Rule&) const = default;
    };

    QStringList words; // each somewhere in the finding or its note, in any case
    std::optional<Kind> kind;
    std::optional<Review::State> state;
    bool onlyFailing = false;
    QList<Rule> rules;

    // `review` is null until the finding has been reviewed.
    bool admits(const Finding& finding, const Review* review) const;
    bool operator==(const FindingFilter&) const = default;
};

} // namespace basquin::ui
