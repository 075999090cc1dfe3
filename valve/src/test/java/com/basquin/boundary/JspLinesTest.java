package com.basquin.boundary;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.ClassNode;

class JspLinesTest {
    private final ClassNode page = new ClassNode();

    private void addMethod(String name, int... lines) {
        MethodVisitor method = page.visitMethod(0, name, "()V", null, null);
        for (int line : lines) {
            method.visitLineNumber(line, new Label());
        }
    }

    @Test
    void aTagsEndAndItsCallAreOnTheTagsLine() {
        page.sourceDebug = "SMAP\ncart_jsp.java\nJSP\n*S JSP\n*F\n+ 0 cart.jsp\ncart.jsp\n*L\n7:101\n8:104\n7:202\n*E";
        addMethod("_jspService", 100, 101, 102, 104, 110);
        addMethod("_jspx_meth_fmt_005fformatDate_005f0", 200, 202, 205);
        assertEquals(Map.of(101, "cart.jsp:7", 102, "cart.jsp:7", 104, "cart.jsp:8", 202, "cart.jsp:7",
                205, "cart.jsp:7"), JspLines.placesIn(page));
    }
}
