#pragma once

#include "grammar/Parser.h"

#include <QString>

namespace basquin::ui {

// Where the editor's text came from, which is where its value files are.
struct GrammarOrigin {
    QString path; // empty until it is saved
    std::optional<GrammarSources> stored; // a campaign's copy, with no file of its own

    QString name() const;
    ParsedGrammar parse(const std::string& text) const;
    // Value files that the new folder lacks are copied into it. The installed demo is refused.
    [[nodiscard]] std::optional<Problem> save(const std::string& text, const QString& toPath) const;
};

bool isInstalledDemo(const QString& path);

} // namespace basquin::ui
