#include "editor/GrammarPage.h"
#include "shell/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>

#include <cstdio>

namespace {

int badUsage(const QString& message)
{
    std::fprintf(stderr, "basquin-workbench: %s\n", qPrintable(message));
    return 2;
}

} // namespace

int main(int argc, char** argv)
{
    QCoreApplication::setApplicationName("basquin-workbench");
    QCoreApplication::setOrganizationName("basquin");
    QCoreApplication::setApplicationVersion(BASQUIN_VERSION);
    QGuiApplication::setApplicationDisplayName("Basquin Workbench");
    QGuiApplication::setDesktopFileName("basquin-workbench");
    // Without a display Qt aborts, and --help should work there too.
    const bool hasDisplay = !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")
        || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
    if (!hasDisplay)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);

    QCommandLineParser parser;
    parser.setApplicationDescription("Explores a Java web application for requests that are slow, wasteful or leak.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"demo", "Open on the demo shop."});
    parser.addPositionalArgument("path", "A project, a grammar, a campaign folder, or a HAR to import.", "[PATH]");
    if (!parser.parse(QCoreApplication::arguments()))
        return badUsage(parser.errorText() + " See --help.");
    parser.process(application);
    if (parser.positionalArguments().size() > 1)
        return badUsage("name one project, grammar or campaign folder");
    if (!hasDisplay)
        return badUsage("there is no display; in a terminal, use basquin instead");

    basquin::ui::MainWindow window;
    window.show();
    if (parser.isSet("demo"))
        window.openDemo();
    for (const QString& path : parser.positionalArguments())
        window.open(path);
    if (window.workspace().editor->offerRecovery())
        window.showPage(basquin::ui::Page::Grammar);
    return QApplication::exec();
}
