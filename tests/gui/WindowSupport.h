#pragma once

#include "GuiSupport.h"
#include "shell/MainWindow.h"

#include <QDirIterator>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>

namespace basquin::ui {

constexpr int patienceMs = 180'000;

inline QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

inline bool hasChildProcess()
{
    const QByteArray parentLine = "\nPPid:\t" + QByteArray::number(QCoreApplication::applicationPid()) + '\n';
    return std::ranges::any_of(QDir("/proc").entryList({"[0-9]*"}), [&](const QString& pid) {
        return contentsOf("/proc/" + pid + "/status").contains(parentLine);
    });
}

inline bool anyFileHolds(const QString& folder, const QByteArray& text)
{
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        if (contentsOf(files.next()).contains(text))
            return true;
    }
    return false;
}

inline std::unique_ptr<MainWindow> openWindow()
{
    auto window = std::make_unique<MainWindow>();
    window->show();
    testEveryModel(*window);
    return window;
}

// The menu entry whose text starts so.
inline QAction* entry(const QWidget& window, const QString& start)
{
    for (const QMenu* menu : window.findChildren<QMenu*>()) {
        for (QAction* action : menu->actions()) {
            if (action->text().remove('&').startsWith(start))
                return action;
        }
    }
    qFatal("no menu entry says %s", qPrintable(start));
}

[[nodiscard]] inline bool comesToRest(MainWindow& window)
{
    return QTest::qWaitFor([&window] { return !window.workspace().engine.isBusy(); }, patienceMs);
}

// Types each path in turn into the file dialogs that open.
inline Answerer chooseFiles(QStringList paths)
{
    return Answerer([paths = std::move(paths)](QDialog& dialog) mutable {
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection(); // as typing does
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(paths.takeFirst());
        dialog.accept();
    });
}

// For looking at: with BASQUIN_SHOTS set to a folder, saves the window there at two sizes, light and dark.
inline void shoot(QWidget& window, const QString& name)
{
    if (!qEnvironmentVariableIsSet("BASQUIN_SHOTS"))
        return;
    for (const auto& [theme, size] : {std::pair("Dark", QSize(1920, 1080)), std::pair("Light", QSize(1280, 720))}) {
        entry(window, theme)->trigger();
        window.resize(size);
        QTest::qWait(400);
        window.grab().save(qEnvironmentVariable("BASQUIN_SHOTS") + '/' + name + '-' + theme + ".png");
    }
}

inline void shootDialog(QWidget& dialog, const QString& name)
{
    if (!qEnvironmentVariableIsSet("BASQUIN_SHOTS"))
        return;
    QTest::qWait(100); // wrapped text takes its height a turn of the loop later
    dialog.grab().save(qEnvironmentVariable("BASQUIN_SHOTS") + '/' + name + ".png");
}

} // namespace basquin::ui
