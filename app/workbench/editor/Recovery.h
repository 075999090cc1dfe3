#pragma once

#include "editor/GrammarOrigin.h"

#include <memory>

class QLockFile;

namespace basquin::ui {

struct UnsavedWork {
    GrammarOrigin origin;
    GrammarSources edited;
};

// A copy of one editor's unsaved work in the user's data folder. It is locked while the editor lives and removed when
// it ends in order, so a copy that nobody holds was left by a crash.
class Recovery {
public:
    Recovery();
    ~Recovery();

    [[nodiscard]] std::optional<Problem> keep(const UnsavedWork& work);
    void drop();

    enum class Choice { Recovered, Discard, Later };
    // Asks about each abandoned copy, the newest first, until one is recovered.
    static void offerAbandoned(const std::function<Choice(const UnsavedWork&)>& choose);

private:
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace basquin::ui
