<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="LineLength"><property name="max" value="120"/></module>
  <module name="RegexpSingleline">
    <property name="format" value="\s+$"/>
    <property name="message" value="Line has trailing spaces."/>
  </module>
  <module name="SuppressWarningsFilter"/>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="MatchXpath"/>
    <property name="files" value="^(?!.*/valve/src/main/)"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="tomcatType"/>
    <property name="files" value="/com/basquin/(valve|launcher)/"/>
  </module>

  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>

    <!-- One jar serves every Tomcat only while it names no servlet type and keeps Tomcat's own to the glue. -->
    <module name="ImportControl">
      <property name="file" value="${folder}/import-control.xml"/>
      <property name="path" value="/valve/src/main/"/>
    </module>
    <!-- A qualified name would get past the rule on imports. -->
    <module name="MatchXpath">
      <property name="id" value="servletType"/>
      <property name="query" value="//DOT[not(ancestor::IMPORT or ancestor::STATIC_IMPORT)]
          [IDENT[@text='javax' or @text='jakarta']][IDENT[@text='servlet']]"/>
      <message key="matchxpath.match" value="The valve must name no servlet type."/>
    </module>
    <module name="MatchXpath">
      <property name="id" value="tomcatType"/>
      <property name="query" value="//DOT[not(ancestor::IMPORT or ancestor::STATIC_IMPORT)][DOT/IDENT[@text='apache']]
          [IDENT[@text=('catalina', 'coyote', 'jasper', 'juli', 'naming', 'tomcat')]]"/>
      <message key="matchxpath.match" value="Only com.basquin.valve and com.basquin.launcher may use Tomcat."/>
    </module>

    <module name="AvoidStarImport"/>
    <module name="IllegalImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>

    <module name="ConstantName"/>
    <module name="LambdaParameterName"/>
    <module name="LocalFinalVariableName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="OuterTypeFilename"/>
    <module name="PackageName"/>
    <module name="ParameterName"/>
    <module name="RecordComponentName"/>
    <module name="StaticVariableName"/>
    <module name="TypeName"/>

    <module name="EmptyForIteratorPad"/>
    <module name="GenericWhitespace"/>
    <module name="LeftCurly"/>
    <module name="MethodParamPad"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="NoWhitespaceBefore"/>
    <module name="OneStatementPerLine"/>
    <module name="OperatorWrap"/>
    <module name="ParenPad"/>
    <module name="RightCurly"/>
    <module name="TypecastParenPad"/>
    <module name="WhitespaceAfter"/>
    <module name="WhitespaceAround">
      <property name="allowEmptyConstructors" value="true"/>
      <property name="allowEmptyLambdas" value="true"/>
      <property name="allowEmptyMethods" value="true"/>
      <property name="allowEmptyTypes" value="true"/>
    </module>

    <module name="ArrayTypeStyle"/>
    <module name="CovariantEquals"/>
    <module name="DefaultComesLast"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="FinalClass"/>
    <module name="MissingSwitchDefault"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="NoFinalizer"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedLocalVariable"/>
    <module name="UpperEll"/>
  </module>
</module>
