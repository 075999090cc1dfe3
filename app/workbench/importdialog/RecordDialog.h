#pragma once

#include "engine/Background.h"
#include "record/Recorder.h"

#include <QDialog>
#include <QTimer>

class QTreeWidget;

namespace basquin::ui {

class DraftPreview;
class Label;

// Starts the target, opens the user's browser on it, lists what is sent, and drafts a grammar of what stays ticked.
class RecordDialog : public QDialog {
public:
    // The user has agreed to the target.
    RecordDialog(QWidget* parent, const TargetSettings& target, bool canMerge);
    ~RecordDialog() override;

    const DraftPreview& preview() const { return *m_preview; }
    void reject() override;

private:
    void begin(const std::optional<Problem>& problem);
    void listNewRequests();
    void stop();
    void draft();

    Label* m_address;
    QPushButton* m_stop;
    QTreeWidget* m_requests;
    DraftPreview* m_preview = nullptr;
    QTimer m_listing;
    bool m_stopped = false;
    bool m_draftIsStale = false;
    std::atomic<bool> m_closed = false;
    std::unique_ptr<Recorder> m_recorder; // made and ended on the background thread
    Background m_background;
};

} // namespace basquin::ui
