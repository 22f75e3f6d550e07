<author lang="es">
	<documents>
		<document><![CDATA[Qué golazo de Boca, boludo, estoy loco de alegría]]></document>
		<document><![CDATA[El bondi no viene más y llego tarde al laburo]]></document>
		<document><![CDATA[Asado el domingo en Rosario, ¿vos venís?]]></document>
	</documents>
</author>
