#include "editor/DiskNotice.h"

#include "common/Files.h"
#include "editor/CodeEdit.h"
#include "editor/EditorTabs.h"
#include "grammar/GrammarFile.h"
#include "widgets/Label.h"
#include "widgets/PlainText.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>

namespace basquin::ui {
namespace {

// Other programs save in several steps.
constexpr int quietMs = 200;

void follow(CodeEdit& edit, const std::string& text)
{
    edit.replaceText(text);
    edit.document()->setModified(false);
}

} // namespace

DiskNotice::DiskNotice(const GrammarOrigin& origin, EditorTabs& tabs)
    : m_origin(origin)
    , m_tabs(tabs)
    , m_text(new Label)
    , m_reload(new QPushButton(tr("Reload")))
    , m_dismiss(new QPushButton)
{
    m_text->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 6, 6);
    row->addWidget(m_text, 1);
    row->addWidget(m_reload);
    row->addWidget(m_dismiss);
    hide();

    m_quiet.setSingleShot(true);
    m_quiet.setInterval(quietMs);
    m_quiet.callOnTimeout(this, [this] {
        watch(m_valueFiles); // a file that was replaced is no longer watched
        look();
        emit filesChanged();
    });
    for (const auto changed : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&m_watcher, changed, &m_quiet, qOverload<>(&QTimer::start));
    connect(m_reload, &QPushButton::clicked, this, [this] { settle(true); });
    connect(m_dismiss, &QPushButton::clicked, this, [this] { settle(false); });
}

void DiskNotice::watch(const std::vector<std::string>& valueFiles)
{
    m_valueFiles = valueFiles;
    QSet<QString> wanted;
    const auto add = [&](const std::string& name) {
        const QFileInfo file(m_origin.pathOf(name));
        wanted << file.filePath() << file.path();
    };
    if (!m_origin.path.isEmpty()) {
        std::ranges::for_each(valueFiles, add);
        for (const auto& [name, edit] : m_tabs.files())
            add(name);
    }
    for (const QString& path : m_watcher.files() + m_watcher.directories()) {
        if (!wanted.remove(path))
            m_watcher.removePath(path);
    }
    for (const QString& path : std::as_const(wanted)) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

std::optional<QString> DiskNotice::conflict() const
{
    for (const auto& [name, edit] : m_tabs.files()) {
        const auto now = name.empty() || edit->document()->isModified() ? onDiskNow(name) : std::nullopt;
        if (now && now != edit->onDisk)
            return titleOf(name);
    }
    return std::nullopt;
}

void DiskNotice::warn(const QString& text)
{
    if (isHidden())
        say(text, Tone::Warning, false);
}

std::optional<std::string> DiskNotice::onDiskNow(const std::string& name) const
{
    if (m_origin.path.isEmpty())
        return std::nullopt;
    auto text = readTextFile(m_origin.pathOf(name).toStdString(), maxValueFileBytes);
    return text ? std::optional(std::move(*text)) : std::nullopt;
}

QString DiskNotice::titleOf(const std::string& name) const
{
    return name.empty() ? m_origin.name() : qt(name);
}

void DiskNotice::look()
{
    for (const auto& [name, edit] : m_tabs.files()) {
        const auto now = onDiskNow(name);
        if (now == edit->onDisk)
            continue;
        if (now && edit->document()->isModified() && *now != edit->text()) {
            say(tr("“%1” has changed on disk, and has unsaved changes here too.").arg(titleOf(name)), Tone::Warning,
                true);
            m_disputed = name;
            return;
        }
        edit->onDisk = now;
        if (now) {
            follow(*edit, *now);
            say(tr("“%1” changed on disk, and was reloaded. Undo brings the old text back.").arg(titleOf(name)),
                Tone::Accent, false);
        } else {
            edit->document()->setModified(true);
            say(tr("“%1” can no longer be read. Save to write it again.").arg(titleOf(name)), Tone::Warning, false);
        }
    }
}

void DiskNotice::settle(bool takeTheirs)
{
    hide();
    if (const auto name = std::exchange(m_disputed, {}); name && m_tabs.files().contains(*name)) {
        CodeEdit& edit = *m_tabs.files().at(*name);
        edit.onDisk = onDiskNow(*name);
        if (takeTheirs && edit.onDisk)
            follow(edit, *edit.onDisk);
        look();
    }
}

void DiskNotice::say(const QString& text, Tone tone, bool asks)
{
    m_disputed.reset();
    m_text->setText(text);
    m_reload->setVisible(asks);
    m_dismiss->setText(asks ? tr("Keep Mine") : tr("Dismiss"));
    setTone(tone);
    show();
}

} // namespace basquin::ui
