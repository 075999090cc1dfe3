#pragma once

#include "control/Workspace.h"
#include "project/Project.h"
#include "store/Baseline.h"

namespace basquin::ui {

// The project in the form and the editor: its file, its baseline, and where its campaigns go. Until it has a file,
// both are in the user's data folder. Whatever replaces it asks about unsaved work first, and is false if it did not
// go on.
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
    // The grammar, and the project if it has a file.
    bool save();
    bool saveAs();
    bool mayDiscard();

signals:
    void changed();
    void replaced();

private:
    void adopt(const Project& project, const QString& path, bool demo);
    bool mayDiscardSettings();
    bool saveTo(const QString& path);
    void storeReview(const std::string& id, const Review& review);

    Workspace& m_workspace;
    QString m_path;
    bool m_demo = false;
    bool m_edited = false;
};

} // namespace basquin::ui
