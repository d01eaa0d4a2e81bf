<?xml version="1.0" encoding="UTF-8"?>
<!--
  Lays out ratelimit.jar. Only the launcher's classes stand where the host JVM can load them. All
  others lie under a prefix, as .classdata, where AgentClassLoader alone looks. A library that is added
  here needs an entry in licenses/README.
-->
<project default="jar">
  <property name="jar" location="${project.build.directory}/ratelimit.jar"/>
  <property name="hidden" location="${project.build.directory}/hidden"/>
  <property name="licenses" location="${project.build.directory}/licenses"/>
  <property name="bootstrap" location="${dev.ratelimit:ratelimit-bootstrap:jar}"/>

  <firstmatchmapper id="classdata">
    <globmapper from="*.class" to="*.classdata"/>
    <identitymapper/>
  </firstmatchmapper>

  <macrodef name="hide">
    <attribute name="name"/>
    <attribute name="library"/>
    <attribute name="under" default="any"/>
    <attribute name="only" default="**"/>
    <sequential>
      <unzip src="@{library}" dest="${hidden}/@{under}">
        <patternset includes="@{only}" excludes="META-INF/**,module-info.class"/>
        <mapper refid="classdata"/>
      </unzip>
      <unzip src="@{library}" dest="${licenses}/@{name}">
        <patternset includes="META-INF/LICENSE*,META-INF/NOTICE*,META-INF/licenses/*"/>
        <cutdirsmapper dirs="1"/>
      </unzip>
    </sequential>
  </macrodef>

  <target name="jar">
    <delete dir="${hidden}"/>
    <delete dir="${licenses}"/>
    <!-- The list of libraries, and the texts that their own jars lack. -->
    <copy todir="${licenses}">
      <fileset dir="licenses"/>
    </copy>
    <copy todir="${hidden}/any">
      <fileset dir="${project.build.outputDirectory}"/>
      <mapper refid="classdata"/>
    </copy>
    <hide name="ratelimit" library="${bootstrap}" only="java/**"/>
    <hide name="asm" library="${org.ow2.asm:asm:jar}"/>
    <hide name="asm" library="${org.ow2.asm:asm-commons:jar}"/>
    <hide name="byte-buddy" library="${net.bytebuddy:byte-buddy-agent:jar}" only="net/**,win32-x86-64/**"/>
    <hide name="jna" library="${net.java.dev.jna:jna:jar}"
          only="**/*.class,**/linux-x86-64/*,**/linux-aarch64/*,**/darwin-*/*,**/win32-x86-64/*"/>
    <hide name="config" library="${com.typesafe:config:jar}"/>
    <hide name="picocli" library="${info.picocli:picocli:jar}"/>
    <hide name="ipaddress" library="${com.github.seancfoley:ipaddress:jar}"/>
    <hide name="gson" library="${com.google.code.gson:gson:jar}"/>
    <hide name="prometheus" library="${io.prometheus:prometheus-metrics-config:jar}"/>
    <hide name="prometheus" library="${io.prometheus:prometheus-metrics-exposition-textformats:jar}"/>
    <hide name="prometheus" library="${io.prometheus:prometheus-metrics-model:jar}"/>
    <hide name="jedis" library="${redis.clients:jedis:jar}"
          only="**/jedis/Connection.class,**/jedis/Protocol*,**/jedis/Push*,**/jedis/CommandArguments*,
                **/jedis/Himport*State*,**/jedis/HostAndPort.class,**/jedis/Endpoint.class,
                **/jedis/JedisSocketFactory.class,**/jedis/RedisCredentials.class,**/exceptions/*,
                **/args/Rawable*,**/commands/ProtocolCommand.class,**/util/Redis*Stream.class,
                **/util/SafeEncoder.class,**/util/IOUtils.class,**/util/JedisClusterCRC16.class"/>
    <hide name="caffeine" library="${com.github.ben-manes.caffeine:caffeine:jar}" under="java8"/>
    <hide name="caffeine" library="${project.build.directory}/java11/caffeine.jar" under="java11"/>
    <!--
      Caffeine has a class, named in capitals, for each mix of its features, and every entry of the jar slows a start.
      Those stay that have strong values and at most a listener and a maximum.
    -->
    <delete>
      <fileset dir="${hidden}" includes="*/com/github/benmanes/caffeine/cache/*">
        <filename regex="\b(?!(SS|WS|PS|FS)L?(M[SW])?\.)[A-Z]+\.classdata$"/>
      </fileset>
    </delete>
    <java classname="dev.ratelimit.packaging.Main" fork="true" failonerror="true"
          classpath="${dev.ratelimit:ratelimit-packaging:jar}:${org.ow2.asm:asm:jar}:${org.ow2.asm:asm-commons:jar}:${org.ow2.asm:asm-tree:jar}">
      <arg file="${hidden}"/>
    </java>

    <!-- What every start loads is not compressed, so that it loads sooner. -->
    <property name="early" value="any/dev/ratelimit/** any/com/typesafe/** any/org/objectweb/**"/>
    <zip destfile="${project.build.directory}/early.zip" basedir="${hidden}" includes="${early}" compress="false"/>

    <delete file="${jar}"/>
    <!-- A zip holds local times. Ant takes a time as local only in this form, and so writes the same in every zone. -->
    <jar destfile="${jar}" filesonly="true" keepcompression="true" modificationtime="01/01/2026 12:00 PM">
      <manifest>
        <attribute name="Main-Class" value="dev.ratelimit.boot.Commands"/>
        <attribute name="Premain-Class" value="dev.ratelimit.boot.Launcher"/>
        <attribute name="Agent-Class" value="dev.ratelimit.boot.Launcher"/>
        <attribute name="Can-Retransform-Classes" value="true"/>
        <attribute name="Enable-Native-Access" value="ALL-UNNAMED"/>
        <attribute name="Implementation-Title" value="ratelimit"/>
        <attribute name="Implementation-Version" value="${project.version}"/>
      </manifest>
      <zipfileset file="../LICENSE" prefix="META-INF"/>
      <zipfileset dir="${licenses}" prefix="META-INF/licenses"/>
      <!-- Without a mode, these would keep the one that the builder's umask gave them. -->
      <zipfileset src="${bootstrap}" includes="dev/**" filemode="644"/>
      <zipfileset src="${project.build.directory}/early.zip" prefix="ratelimit" filemode="644"/>
      <zipfileset dir="${hidden}" excludes="${early}" prefix="ratelimit"/>
    </jar>
    <delete file="${project.build.directory}/early.zip"/>
  </target>
</project>
