#pragma once

#include "model/Recipe.h"
#include "widgets/StyledText.h"

namespace basquin::ui {

// An input of the campaign on show, and what is known of how it went.
struct SentInput {
    Recipe recipe;
    std::string findingId; // empty for one that the search kept
    std::string route; // the step that matters; empty for the last
    QList<Paragraph> outcome;
};

} // namespace basquin::ui
