<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE struts PUBLIC "-//Apache Software Foundation//DTD Struts Configuration 2.5//EN"
    "http://struts.apache.org/dtds/struts-2.5.dtd">
<!-- Roller's entry editor fetches the URLs in these two parameters, so Struts is told to drop them. -->
<struts>
    <constant name="struts.additional.excludedPatterns" value=".*enclosureURL.*,.*trackbackUrl.*"/>
</struts>
