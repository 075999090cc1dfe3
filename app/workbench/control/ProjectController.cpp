#include "control/ProjectController.h"

#include "campaign/Demo.h"
#include "common/Files.h"
#include "editor/GrammarPage.h"
#include "project/ProjectSecrets.h"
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
    if (demo) {
        project.explore = demoSettings();
        project.grammarPath = demoGrammar();
    }
    project.explore.duration = project.load.duration = 30s;
    return project;
}

std::string textOfProject(const QString& path)
{
    if (path.isEmpty())
        return {};
    const auto text = readTextFile(path.toStdString(), 1 << 20);
    return text ? *text : "";
}

// A baseline or a folder of campaigns goes with the project's name, unless the project had chosen its place.
void renamePaths(Project& project, const QString& oldPath, const QString& newPath)
{
    const Project before = defaultProject(oldPath.toStdString());
    const Project after = defaultProject(newPath.toStdString());
    for (const auto member : {&Project::baselinePath, &Project::campaignsPath}) {
        if (oldPath.isEmpty() || project.*member == before.*member)
            project.*member = after.*member;
    }
}

} // namespace

ProjectController::ProjectController(Workspace& workspace)
    : m_workspace(workspace)
{
    connect(workspace.form, &SetupForm::changed, this, &ProjectController::changed);
    connect(&workspace.engine, &Engine::stateChanged, this, &ProjectController::carryCampaignsWhenIdle);
    connect(workspace.editor, &GrammarPage::stateChanged, this, &ProjectController::changed);
    connect(workspace.results, &ResultsPage::reviewsChanged, this, &ProjectController::storeReviews);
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
    const SetupForm& form = *m_workspace.form;
    const QString& grammar = m_workspace.editor->origin().path;
    // A grammar that was only opened, or a target that was only picked, is not worth a project of its own.
    if (m_path.isEmpty() || form.isEdited())
        return form.isEdited();
    return form.target().isSwitched()
        || (!grammar.isEmpty() && QFileInfo(grammar) != QFileInfo(qt(form.base().grammarPath)));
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
    // Asked before reading, since the answer may be to save over this very file.
    if (!mayDiscardSettings())
        return false;
    const auto project = readProject(path.toStdString());
    if (!project) {
        showProblem(m_workspace.window, tr("Open"), project.problem().message);
        return false;
    }
    // Without its grammar it still opens, so that its campaigns can be read and the grammar replaced.
    const QString grammar = qt(project->grammarPath);
    const bool hasGrammar = QFileInfo::exists(grammar);
    if (!(hasGrammar ? m_workspace.editor->open(grammar) : m_workspace.editor->startNew()))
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
    m_onDisk = textOfProject(path);
    if (!path.isEmpty())
        addRecentPath(path);
    emit replaced();
    emit changed();
}

bool ProjectController::save()
{
    if (m_path.isEmpty() && isModified())
        return saveAs();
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
    if (const std::string now = textOfProject(path); path == m_path && !now.empty() && now != m_onDisk
        && ask(m_workspace.window, tr("Save Project"),
               tr("The project %1 has changed on disk since it was opened. Write over it?").arg(name()),
               {QMessageBox::Save, QMessageBox::Cancel}, tr("Write Over It"))
            != QMessageBox::Save)
        return false;
    auto project = m_workspace.form->project();
    if (project)
        renamePaths(*project, m_path, path);
    if (const QString& grammar = m_workspace.editor->origin().path; project && !grammar.isEmpty())
        project->grammarPath = grammar.toStdString();
    if (const auto problem = project ? writeProject(path.toStdString(), *project) : project.problem()) {
        showProblem(m_workspace.window, tr("Save Project"), problem->message);
        return false;
    }
    const Project before = m_workspace.form->base();
    // A project that had a file still has it, and keeps its own.
    const Originals originals = std::exchange(m_path, path).isEmpty() ? Originals::Remove : Originals::Keep;
    m_workspace.form->markSaved(*project);
    m_onDisk = textOfProject(path);
    m_demo = false;
    addRecentPath(path);
    carryHistory(before, *project, originals);
    const auto variables = variablesNeededBy(project->explore.target);
    emit m_workspace.statusChanged(variables.empty()
                                       ? tr("Saved %1").arg(shortPath(path))
                                       : tr("Saved %1, without the values of %2. They will come from the environment.")
                                             .arg(shortPath(path), qt(joined(variables, ", "))));
    emit changed();
    return true;
}

void ProjectController::carryHistory(const Project& from, const Project& to, Originals originals)
{
    if (const auto problem = carryBaseline(from.baselinePath, to.baselinePath, originals))
        showProblem(m_workspace.window, tr("Save Project"), problem->message);
    if (from.campaignsPath != to.campaignsPath)
        m_toCarry = {from.campaignsPath, originals};
    carryCampaignsWhenIdle();
}

// A campaign or a replay may be writing to one of the folders.
void ProjectController::carryCampaignsWhenIdle()
{
    if (!m_toCarry || m_workspace.engine.isBusy())
        return;
    const auto [from, originals] = *std::exchange(m_toCarry, std::nullopt);
    const CarriedCampaigns carried = carryCampaigns(from, m_workspace.form->base().campaignsPath, originals);
    emit campaignsCarried(carried.folders);
    if (carried.problem)
        showProblem(m_workspace.window, tr("Save Project"), carried.problem->message);
}

bool ProjectController::mayDiscard()
{
    return mayDiscardSettings() && m_workspace.editor->mayDiscard();
}

bool ProjectController::mayDiscardSettings()
{
    // A grammar that gets its first file changes the project too, which must then name it.
    const GrammarPage& editor = *m_workspace.editor;
    const QString& grammar = editor.origin().path;
    const bool grammarToName = editor.isModified() && (grammar.isEmpty() || isInstalledDemo(grammar));
    if (!isModified() && (m_path.isEmpty() || !grammarToName))
        return true;
    const auto answer = ask(m_workspace.window, tr("Unsaved Project"),
                            m_path.isEmpty() ? tr("Save the set-up as a project?")
                                             : tr("Save the changes to the project %1?").arg(name()),
                            {QMessageBox::Discard, QMessageBox::Cancel, QMessageBox::Save}, tr("Discard"));
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void ProjectController::storeReviews(const Baseline& entries)
{
    const std::string& path = m_workspace.form->base().baselinePath;
    auto reviews = baseline();
    if (reviews) {
        for (const auto& [id, review] : entries)
            (*reviews)[id] = review;
        QFileInfo(qt(path)).dir().mkpath(".");
    }
    if (const auto problem = reviews ? writeBaseline(path, *reviews) : reviews.problem())
        showProblem(m_workspace.window, tr("Triage"), "the state and note were not stored: " + problem->message);
}

} // namespace basquin::ui
