file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
basquin_unite(sources window ${sources})
add_library(basquin_workbench STATIC ${sources} ${headers})
set_target_properties(basquin_workbench PROPERTIES AUTOMOC ON)
target_include_directories(basquin_workbench PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(basquin_workbench PUBLIC basquin_campaign basquin_import basquin_report basquin_trial
    Qt6::Charts Qt6::Widgets)
basquin_add_headers(basquin_window_headers LIBRARIES Qt6::Widgets HEADERS <QApplication> <QBoxLayout> <QComboBox>
    <QFileDialog> <QLabel> <QLineEdit> <QMenu> <QMessageBox> <QPainter> <QPlainTextEdit> <QPushButton> <QTreeView>)
target_precompile_headers(basquin_workbench REUSE_FROM basquin_window_headers)

# Debian 12 has it for Qt 5 only. Without it, the editor colours the parser's tokens.
find_package(KF6SyntaxHighlighting CONFIG QUIET)
if(KF6SyntaxHighlighting_FOUND)
    target_link_libraries(basquin_workbench PRIVATE KF6::SyntaxHighlighting)
    target_compile_definitions(basquin_workbench PRIVATE BASQUIN_KSYNTAXHIGHLIGHTING)
endif()

add_executable(basquin-workbench main.cpp)
target_link_libraries(basquin-workbench PRIVATE basquin_workbench)
add_dependencies(basquin-workbench valve basquinjvmti demo_shop demo_grammar)
