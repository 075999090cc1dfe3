#pragma once

#include "editor/GrammarOrigin.h"
#include "widgets/Card.h"

#include <QFileSystemWatcher>
#include <QTimer>

class QPushButton;

namespace basquin::ui {

class CodeEdit;
class EditorTabs;
class Label;

// Watches the grammar's files, and tells when something else has changed one. A file with no edits follows the disk;
// for one with edits, the user chooses.
class DiskNotice : public Card {
    Q_OBJECT

public:
    DiskNotice(const GrammarOrigin& origin, EditorTabs& tabs);

    // The grammar itself, and these value files.
    void watch(const std::vector<std::string>& valueFiles);
    // The name of a file whose saving would overwrite what someone else wrote.
    std::optional<QString> conflict() const;
    void warn(const QString& text);

signals:
    void filesChanged();

private:
    std::optional<std::string> onDiskNow(const std::string& name) const;
    QString titleOf(const std::string& name) const;
    void look();
    void settle(bool takeTheirs);
    void say(const QString& text, Tone tone, bool asks);

    const GrammarOrigin& m_origin;
    EditorTabs& m_tabs;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
    std::vector<std::string> m_valueFiles;
    std::optional<std::string> m_disputed;
    Label* m_text;
    QPushButton* m_reload;
    QPushButton* m_dismiss;
};

} // namespace basquin::ui
