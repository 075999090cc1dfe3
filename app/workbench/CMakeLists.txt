# A folder may include only those named after it, and what they may.
basquin_add_layer(widgets)
basquin_add_layer(engine)
basquin_add_layer(results widgets)
foreach(section routes redirects targetpage compare)
    basquin_add_layer(${section} results)
endforeach()
foreach(page findings history setup editor tryit)
    basquin_add_layer(${page} results engine)
endforeach()
basquin_add_layer(start widgets)
basquin_add_layer(overview findings)
basquin_add_layer(fleetpage findings)
basquin_add_layer(importdialog editor)
basquin_add_layer(resultspage overview findings routes redirects targetpage compare)
basquin_add_layer(control resultspage setup editor tryit start)
basquin_add_layer(tour control)
basquin_add_layer(shell tour history fleetpage importdialog)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
add_library(basquin_workbench STATIC ${headers})

# Folders that include much the same headers are compiled together. An edit then leaves the other batches alone.
function(basquin_add_batch name)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    basquin_unite(sources ${name} ${sources})
    target_sources(basquin_workbench PRIVATE ${sources})
endfunction()
basquin_add_batch(widgets widgets)
basquin_add_batch(sections results overview routes redirects targetpage compare resultspage fleetpage)
basquin_add_batch(findings findings)
basquin_add_batch(editor engine editor tryit importdialog)
basquin_add_batch(setup setup history start)
basquin_add_batch(shell control tour shell)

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
