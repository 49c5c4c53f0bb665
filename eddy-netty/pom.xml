<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.eddy</groupId>
    <artifactId>eddy-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>eddy-netty</artifactId>
  <name>eddy-netty</name>
  <description>Eddy under Netty's package names, for frameworks that were built on Netty</description>

  <properties>
    <!-- On an older JDK, the toolchain resolves this. -->
    <assembler.java>java</assembler.java>
    <!-- Most of these packages are shared with the other modules, and so have no package-info. -->
    <nullaway>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.eddy -XepOpt:NullAway:JSpecifyMode=true</nullaway>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jctools</groupId>
      <artifactId>jctools-core</artifactId>
    </dependency>

    <!-- These three, and the modules that they need, are copied into the jar. -->
    <dependency>
      <groupId>io.eddy</groupId>
      <artifactId>eddy-http2</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.eddy</groupId>
      <artifactId>eddy-micrometer</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.eddy</groupId>
      <artifactId>eddy-openssl</artifactId>
      <scope>provided</scope>
    </dependency>

    <!-- Used if the application has them. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>2.0.17</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-api</artifactId>
      <version>2.24.3</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Log4j's classes carry annotations from libraries that it does not bring. -->
          <compilerArgs combine.children="append"><arg>-Xlint:-classfile</arg></compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- Without the test kit, which watches io.eddy. -->
              <compileSourceRoots combine.self="override">
                <root>${project.basedir}/src/test/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>assemble</id>
            <!-- No later, since eddy-netty-sim is compiled against the result. -->
            <phase>compile</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>${assembler.java}</executable>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>-cp</argument>
                <classpath/>
                <argument>io.eddy.bridge.build.Assembler</argument>
                <argument>${project.build.outputDirectory}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <excludes><exclude>io/eddy/**</exclude></excludes>
          <archive>
            <manifestEntries><Automatic-Module-Name>io.eddy.netty</Automatic-Module-Name></manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
    <testResources>
      <testResource><directory>src/test/resources</directory></testResource>
    </testResources>
  </build>
  <profiles>
    <profile>
      <!-- No toolchain is chosen then, and the PATH may have an older java. -->
      <id>maven-on-a-new-jdk</id>
      <activation><jdk>[25,)</jdk></activation>
      <properties><assembler.java>${java.home}/bin/java</assembler.java></properties>
    </profile>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <!-- These sources share packages with the libraries, so they need the class path. -->
            <configuration><legacyMode>true</legacyMode></configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
