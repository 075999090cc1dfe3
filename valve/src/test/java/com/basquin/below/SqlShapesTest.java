package com.basquin.below;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SqlShapesTest {
    @Test
    void literalsAndCommentsGo() {
        assertEquals("select a1, t_2.b from t_2 where c = ? and d = ? and e > ? and f = a1-?",
                SqlShapes.of("select a1,  t_2.b /* of bob */ from t_2\n where c = 'it''s' and d = -1.5e3 -- bob\n"
                        + "and e > 0x1F and f = a1-2"));
        assertEquals("select ?, ?", SqlShapes.of("select $$it's$$, $a$ $$ $a$"));
    }

    @Test
    void listsOfAnyLengthAreOneShape() {
        assertEquals("select a from t where id in (?, …)", SqlShapes.of("select a from t where id in (1,2, 'c')"));
        assertEquals("insert into t values (?, …), …", SqlShapes.of("insert into t values (1, 'a'), (2, 'b')"));
        assertEquals("select ? in (?, …)", SqlShapes.of("select 1 in (" + "1, ".repeat(100_000) + "1)"));
    }

    @Test
    void doubleQuotesAreANameUnlessTheyStandForAValue() {
        assertEquals("select \"a\" from \"t\" where \"b\" = \"u\".\"c\" and d = ? and e like ?",
                SqlShapes.of("select \"a\" from \"t\" where \"b\" = \"u\".\"c\" and d = \"bob\" and e like \"b%\""));
        assertEquals("insert into t values (?, …)", SqlShapes.of("insert into t values (\"bob\", \"secret\")"));
    }

    @Test
    void whatMayBeInsideALiteralIsCut() {
        assertEquals("select ? …", SqlShapes.of("select 'it\\'s secret', 'more'"));
        assertEquals("select ? …", SqlShapes.of("select 'C:\\', 'secret'"));
        assertEquals("select ? …", SqlShapes.of("select q'[it's secret]'"));
        assertEquals("select ? …", SqlShapes.of("select 'never closed"));
    }
}
