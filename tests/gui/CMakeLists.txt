foreach(name editor results setup tour trial window)
    basquin_add_test(gui_${name} basquin_workbench)
    add_dependencies(tst_gui_${name} basquin-workbench)
endforeach()
