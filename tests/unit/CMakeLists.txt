find_package(rapidcheck CONFIG REQUIRED)

basquin_add_test(grammar_parser basquin_grammar)
basquin_add_test(grammar_values basquin_grammar)
basquin_add_test(grammar_renderer basquin_grammar)
basquin_add_test(grammar_properties basquin_grammar rapidcheck)
set_property(TEST grammar_properties APPEND PROPERTY ENVIRONMENT "RC_PARAMS=seed=1 max_success=2000")
