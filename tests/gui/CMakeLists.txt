add_library(basquin_gui_test INTERFACE)
target_link_libraries(basquin_gui_test INTERFACE basquin_workbench)
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.8) # its QTRY macros narrow their time-outs
    target_compile_options(basquin_gui_test INTERFACE -Wno-error=conversion)
endif()

foreach(name editor project results setup tour trial window)
    basquin_add_test(gui_${name} basquin_gui_test)
    add_dependencies(tst_gui_${name} basquin-workbench)
endforeach()
add_dependencies(tst_gui_window basquin maze)
basquin_add_test(gui_fleet basquin_gui_test basquin_test_support)
add_dependencies(tst_gui_fleet basquin probe11)
