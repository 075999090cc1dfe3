package com.basquin.boundary;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StacksTest {
    private final Stacks stacks = new Stacks(name -> name.startsWith("shop."));

    private static StackTraceElement[] through(String... classes) {
        return Stream.of(classes).map(name -> new StackTraceElement(name, "m", "F.java", 7))
                .toArray(StackTraceElement[]::new);
    }

    @Test
    void marksOwnFramesAndCutsTheContainer() {
        assertEquals(List.of("java.util.Map.m(F.java:7)", "* shop.Cart.m(F.java:7)", "* org.apache.jsp.a.m(F.java:7)",
                        "lib.Filter.m(F.java:7)"),
                stacks.describe(through("java.util.Map", "shop.Cart", "org.apache.jsp.a", "lib.Filter",
                        "org.apache.catalina.Valve", "com.basquin.valve.BasquinValve", "java.lang.Thread")));
    }

    @Test
    void cutsWhatOurHooksCalled() {
        assertEquals(List.of("java.lang.Thread.m(F.java:7)", "* shop.Cart.m(F.java:7)"), stacks.describe(
                through("java.lang.Throwable", "com.basquin.boundary.Provenance", "java.lang.Thread", "shop.Cart")));
    }

    @Test
    void keepsAStackWithNoApplicationInIt() {
        StackTraceElement[] idle = through("java.lang.Object", "org.apache.tomcat.Poller");
        assertEquals(2, stacks.describe(idle).size());
        assertFalse(Stacks.runsApplication(idle));
        assertTrue(Stacks.runsApplication(through("java.lang.Object", "lib.Pool")));
    }

    @Test
    void siteIsOwnCodeBeforeALibraryAndNeverAProxy() {
        assertEquals("shop.Cart.m", stacks.site(through("java.util.Map", "lib.Db", "shop.Cart$$Cglib", "shop.Cart")));
        assertEquals("lib.Db.m", stacks.site(through("java.util.Map", "lib.Db")));
        assertEquals("", stacks.site(through()));
    }

    @Test
    void describesTheRootCauseWithinBounds() {
        Throwable root = new IllegalStateException("word ".repeat(1000));
        root.setStackTrace(through(Collections.nCopies(1024, "shop.Tree").toArray(String[]::new)));
        Stacks.Thrown thrown = stacks.describe(new RuntimeException(new Exception(root)));
        assertEquals("java.lang.IllegalStateException", thrown.type());
        assertEquals("word ".repeat(400) + "...", thrown.message());
        assertEquals(96 + 16, thrown.stack().size());
    }

    @Test
    void neverCutsAWordInTwo() {
        assertEquals("bad key hunter22", Stacks.cutBetweenWords("bad key hunter22", 16));
        assertEquals("bad key ...", Stacks.cutBetweenWords("bad key hunter22", 15));
        assertEquals("bad key ...", Stacks.cutBetweenWords("bad key\nhunter22", 7));
        assertEquals("...", Stacks.cutBetweenWords("key=hunter22", 8));
    }

    @Test
    void survivesCausesInARing() {
        Throwable first = new IllegalStateException();
        first.initCause(new IllegalStateException(null, first));
        assertEquals("", stacks.describe(first).message());
    }

    @Test
    void mergesLikeStacksAndOutlinesTheLightOnes() {
        assertEquals(List.of(new Stacks.Weighted(5, List.of("* shop.A.m(F.java:7)")),
                new Stacks.Weighted(4, List.of("* shop.B.m(F.java:7)"))), stacks.rank(Map.of(
                List.of(through("shop.A", "org.apache.coyote.X")), 2L,
                List.of(through("shop.A", "org.apache.coyote.Y")), 3L,
                List.of(through("java.util.Map", "shop.B", "shop.C")), 4L), 1));
    }
}
