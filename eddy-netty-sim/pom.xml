<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.eddy</groupId>
    <artifactId>eddy-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>eddy-netty-sim</artifactId>
  <name>eddy-netty-sim</name>
  <description>Eddy's simulator as io.netty.sim, for programs that run on the bridge</description>

  <properties>
    <simulator>${project.basedir}/../eddy-sim/src/main</simulator>
    <!-- The sources are eddy-sim's, where they are linted and tested. frameworks-test runs this jar. -->
    <errorprone>-Xplugin:ErrorProne -XepDisableAllChecks</errorprone>
    <nullaway>-XepOpt:NullAway:OnlyNullMarked=true</nullaway>
    <maven.test.skip>true</maven.test.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.eddy</groupId>
      <artifactId>eddy-netty</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${project.build.directory}/renamed</sourceDirectory>
    <resources>
      <resource>
        <directory>${simulator}/resources/io/eddy</directory>
        <targetPath>io/netty</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>rename</id>
            <phase>generate-sources</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <delete dir="${project.build.sourceDirectory}" quiet="true"/>
                <copy todir="${project.build.sourceDirectory}/io/netty" encoding="UTF-8" preservelastmodified="true">
                  <fileset dir="${simulator}/java/io/eddy"/>
                  <filterchain>
                    <!-- The names of system properties stay Eddy's. -->
                    <replaceregex pattern="(package|import|static|link) io\.eddy\." replace="\1 io.netty." flags="g"/>
                  </filterchain>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>io.eddy.netty.sim</Automatic-Module-Name>
              <Premain-Class>io.netty.sim.agent.Attach</Premain-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
  <profiles>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <!-- It has no module descriptor, so it needs the class path. -->
            <configuration><legacyMode>true</legacyMode></configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
