#pragma once

#include "control/Workspace.h"
#include "project/Project.h"
#include "project/ProjectHistory.h"
#include "store/Baseline.h"

namespace basquin::ui {

// The project in the form and the editor: its file, its baseline, and where its campaigns go. Until it has a file,
// both are in the user's data folder, and saving it takes them along. Whatever replaces it asks about unsaved work
// first, and is false if it did not go on.
class ProjectController : public QObject {
    Q_OBJECT

public:
    explicit ProjectController(Workspace& workspace);

    QString name() const;
    // Empty until it is saved.
    const QString& path() const { return m_path; }
    bool isDemo() const { return m_demo; }
    bool isModified() const;
    QString campaignsFolder() const;
    // As the file has it now, since others may edit it too.
    Result<Baseline> baseline() const;

    bool startNew();
    bool openDemo();
    bool open(const QString& path);
    // The grammar, and the project if it has changed. Each asks for a file if it has none.
    bool save();
    bool saveAs();
    bool mayDiscard();

signals:
    void changed();
    void replaced();
    // Saving under another name has taken the campaigns along. `folders` says where each is now, by where it was.
    void campaignsCarried(const std::map<std::string, std::string>& folders);

private:
    void adopt(const Project& project, const QString& path, bool demo);
    bool mayDiscardSettings();
    bool saveTo(const QString& path);
    void carryHistory(const Project& from, const Project& to, Originals originals);
    void carryCampaignsWhenIdle();
    void storeReviews(const Baseline& entries);

    Workspace& m_workspace;
    QString m_path;
    bool m_demo = false;
    std::string m_onDisk; // the file's text, as we last read or wrote it
    std::optional<std::pair<std::string, Originals>> m_toCarry; // the folder whose campaigns are still to be fetched
};

} // namespace basquin::ui
