#pragma once

#include "grammar/Parser.h"

#include <QString>

namespace basquin::ui {

// Where the editor's text came from, which is where its value files are.
struct GrammarOrigin {
    QString path; // empty until it is saved
    std::optional<GrammarSources> stored; // a campaign's copy, with no file of its own

    QString name() const;
    // Of a value file, or of the grammar itself for an empty name. Empty while the grammar has no file.
    QString pathOf(std::string name) const;
    Result<std::string> read(const std::string& valueFile) const;
    // The value files in `edited` stand in for those of the same name.
    ParsedGrammar parse(const GrammarSources& edited) const;
    // Value files that the new folder lacks are copied into it. The installed demo is refused.
    [[nodiscard]] std::optional<Problem> save(const GrammarSources& edited, const QString& toPath) const;
};

bool isInstalledDemo(const QString& path);

} // namespace basquin::ui
