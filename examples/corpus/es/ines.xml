<author lang="es">
	<documents>
		<document><![CDATA[Che, estoy re cansada y todavía falta el parcial]]></document>
		<document><![CDATA[¿Vos tenés ganas de tomar unos mates en Palermo?]]></document>
		<document><![CDATA[Qué lindo está Buenos Aires hoy, amiga ❤️]]></document>
	</documents>
</author>
