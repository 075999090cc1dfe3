#include "control/ProjectController.h"

#include "campaign/Demo.h"
#include "editor/GrammarPage.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"
#include "start/Recent.h"
#include "widgets/PlainText.h"

#include <QDir>
#include <QFileDialog>
#include <QStandardPaths>

namespace basquin::ui {
namespace {

using namespace std::chrono_literals;

Project unsavedProject(bool demo)
{
    const std::string data =
        QStandardPaths::writableLocation(QStandardPaths::AppDataLocation).toStdString() + (demo ? "/demo" : "");
    Project project = defaultProject(data + "/unsaved" + std::string(projectSuffix));
    project.baselinePath = data + "/baseline.json";
    project.campaignsPath = data + "/campaigns";
    project.explore.policy = {.latencyMs = 500, .heapKb = 16 * 1024};
    if (demo) {
        project.explore = demoSettings();
        project.grammarPath = demoGrammar();
    }
    project.explore.duration = project.load.duration = 30s;
    return project;
}

} // namespace

ProjectController::ProjectController(Workspace& workspace)
    : m_workspace(workspace)
{
    connect(workspace.form, &SetupForm::changed, this, [this] {
        m_edited = true;
        emit changed();
    });
    connect(workspace.editor, &GrammarPage::stateChanged, this, &ProjectController::changed);
    connect(workspace.results, &ResultsPage::reviewChanged, this, &ProjectController::storeReview);
    adopt(unsavedProject(false), {}, false);
}

QString ProjectController::name() const
{
    if (m_path.isEmpty())
        return m_demo ? tr("Demo shop") : tr("Unsaved project");
    return QFileInfo(m_path).fileName().remove(qt(projectSuffix));
}

bool ProjectController::isModified() const
{
    const QString& grammar = m_workspace.editor->origin().path;
    return !m_path.isEmpty()
        && (m_edited
            || (!grammar.isEmpty() && QFileInfo(grammar) != QFileInfo(qt(m_workspace.form->base().grammarPath))));
}

QString ProjectController::campaignsFolder() const
{
    return qt(m_workspace.form->base().campaignsPath);
}

Result<Baseline> ProjectController::baseline() const
{
    const std::string& path = m_workspace.form->base().baselinePath;
    return QFileInfo::exists(qt(path)) ? readBaseline(path) : Baseline();
}

bool ProjectController::startNew()
{
    if (!mayDiscardSettings() || !m_workspace.editor->startNew())
        return false;
    adopt(unsavedProject(false), {}, false);
    return true;
}

bool ProjectController::openDemo()
{
    if (!mayDiscardSettings() || !m_workspace.editor->open(qt(demoGrammar())))
        return false;
    adopt(unsavedProject(true), {}, true);
    return true;
}

bool ProjectController::open(const QString& path)
{
    const auto project = readProject(path.toStdString());
    if (!project) {
        showProblem(m_workspace.window, tr("Open"), project.problem().message);
        return false;
    }
    // Without its grammar it still opens, so that its campaigns can be read and the grammar replaced.
    const QString grammar = qt(project->grammarPath);
    const bool hasGrammar = QFileInfo::exists(grammar);
    if (!mayDiscardSettings() || !(hasGrammar ? m_workspace.editor->open(grammar) : m_workspace.editor->startNew()))
        return false;
    adopt(*project, QFileInfo(path).absoluteFilePath(), false);
    if (!hasGrammar && !grammar.isEmpty())
        showProblem(m_workspace.window, tr("Open"), "its grammar, " + project->grammarPath + ", does not exist");
    return true;
}

void ProjectController::adopt(const Project& project, const QString& path, bool demo)
{
    m_workspace.form->setProject(project);
    m_path = path;
    m_demo = demo;
    m_edited = false;
    if (!path.isEmpty())
        addRecentPath(path);
    emit replaced();
    emit changed();
}

bool ProjectController::save()
{
    GrammarPage& editor = *m_workspace.editor;
    if ((editor.isModified() || m_path.isEmpty()) && !editor.save())
        return false;
    return !isModified() || saveTo(m_path);
}

bool ProjectController::saveAs()
{
    if (const auto project = m_workspace.form->project(); !project) {
        showProblem(m_workspace.window, tr("Save Project"), project.problem().message);
        return false;
    }
    GrammarPage& editor = *m_workspace.editor;
    const QString& grammar = editor.origin().path;
    if ((editor.isModified() || grammar.isEmpty() || isInstalledDemo(grammar)) && !editor.save())
        return false;
    const QFileInfo beside(editor.origin().path);
    QFileDialog dialog(m_workspace.window, tr("Save Project"),
                       m_path.isEmpty() ? beside.dir().filePath(beside.baseName() + qt(projectSuffix)) : m_path,
                       tr("Projects (*%1)").arg(qt(projectSuffix)));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(qt(projectSuffix));
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().first());
}

bool ProjectController::saveTo(const QString& path)
{
    auto project = m_workspace.form->project();
    const auto reviews = baseline();
    if (project && path != m_path) {
        const Project beside = defaultProject(path.toStdString());
        std::tie(project->baselinePath, project->campaignsPath) = std::tie(beside.baselinePath, beside.campaignsPath);
    }
    if (const QString& grammar = m_workspace.editor->origin().path; project && !grammar.isEmpty())
        project->grammarPath = grammar.toStdString();
    if (const auto problem = project ? writeProject(path.toStdString(), *project) : project.problem()) {
        showProblem(m_workspace.window, tr("Save Project"), problem->message);
        return false;
    }
    const bool moved = std::exchange(m_path, path) != path;
    m_workspace.form->setProject(*project);
    m_demo = m_edited = false;
    addRecentPath(path);
    // The findings on show keep their states. The rest may be another application's.
    for (const Finding& finding : m_workspace.results->findings()) {
        if (moved && reviews && reviews->contains(finding.id))
            storeReview(finding.id, reviews->at(finding.id));
    }
    const auto variables = variablesNeededBy(*project);
    emit m_workspace.statusChanged(variables.empty()
                                       ? tr("Saved %1").arg(shortPath(path))
                                       : tr("Saved %1, without the values of %2. They will come from the environment.")
                                             .arg(shortPath(path), qt(joined(variables, ", "))));
    emit changed();
    return true;
}

bool ProjectController::mayDiscard()
{
    return m_workspace.editor->mayDiscard() && mayDiscardSettings();
}

bool ProjectController::mayDiscardSettings()
{
    if (!isModified())
        return true;
    const auto answer =
        ask(m_workspace.window, tr("Unsaved Project"), tr("Save the changes to the project %1?").arg(name()),
            {QMessageBox::Discard, QMessageBox::Cancel, QMessageBox::Save});
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveTo(m_path));
}

void ProjectController::storeReview(const std::string& id, const Review& review)
{
    const std::string& path = m_workspace.form->base().baselinePath;
    auto reviews = baseline();
    if (reviews) {
        (*reviews)[id] = review;
        QFileInfo(qt(path)).dir().mkpath(".");
    }
    if (const auto problem = reviews ? writeBaseline(path, *reviews) : reviews.problem())
        showProblem(m_workspace.window, tr("Triage"), "the state and note were not stored: " + problem->message);
}

} // namespace basquin::ui
