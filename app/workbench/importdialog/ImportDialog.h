#pragma once

#include "engine/Background.h"
#include "import/Import.h"

#include <QDialog>
#include <QTimer>

#include <atomic>

namespace basquin {
struct TargetSettings;
}

namespace basquin::ui {

class DraftPreview;
class ImportSources;

// Drafts a grammar from a file, pasted text or a crawl, and shows it before it is used.
class ImportDialog : public QDialog {
public:
    // `target` is asked when the user starts a crawl, and has the user's consent to what it gives.
    ImportDialog(QWidget* parent, std::function<Result<TargetSettings>()> target, bool canMerge);
    ~ImportDialog() override;

    void importFile(const QString& path);
    const DraftPreview& preview() const { return *m_preview; }

    void done(int result) override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    using Job = std::function<Result<Draft>()>;

    void sourceChanged();
    void importSource();
    void toggleCrawl();
    // It supersedes the job that is running, and starts when that has ended.
    void start(Job job, const QString& title);
    void runWaiting();

    void showDraft(const Draft& draft);

    std::function<Result<TargetSettings>()> m_target;
    ImportSources* m_sources;
    DraftPreview* m_preview = nullptr;
    QTimer m_debounce;
    Job m_waiting;
    int m_generation = 0;
    std::atomic<bool> m_stop = false;
    Background m_background; // last, so that its job ends before the rest goes
};

} // namespace basquin::ui
